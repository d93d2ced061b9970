ops: [add, 'on']
