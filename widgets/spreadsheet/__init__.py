"""The spreadsheet for sitters who have no Excel. IronCalc does the calculating."""
