[{name: add, depends: [empty]}]
