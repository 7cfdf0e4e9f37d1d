"""`km.practice()`: fresh questions, one at a time."""
