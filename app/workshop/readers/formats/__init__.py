"""One module for each file format that holds a table. Each gives its cells as `Grid`s."""
