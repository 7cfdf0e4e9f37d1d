"""The public door: it checks arguments, shows progress, and hands `core` the quickest kernels."""
