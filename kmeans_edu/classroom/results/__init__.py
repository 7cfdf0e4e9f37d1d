"""From records to what an instructor signs: points, marks, adjustments and pages."""
