"""The workbook command, as ``python -m helpers``."""

import sys

from helpers.kit.command import main

sys.exit(main())
