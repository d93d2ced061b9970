[{name: add, depends: []}]
