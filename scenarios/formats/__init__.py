"""Text, YAML, CSV, workbooks, zips and pictures, as people save them."""
