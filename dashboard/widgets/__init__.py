"""What pages share: controls, tables, charts and safe text."""
