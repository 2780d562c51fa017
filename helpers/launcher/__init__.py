"""The workbook command: copy the notebooks, open JupyterLab, export for slides, mark programs."""
