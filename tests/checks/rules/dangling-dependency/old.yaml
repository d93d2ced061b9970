[{name: add, depends: [add]}]
