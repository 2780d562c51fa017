"""The workbook command, as ``python -m helpers.launcher``."""

import sys

from helpers.launcher.command import main

sys.exit(main())
