# Each SDK gets this package from templates/namespace.py.mako.
