ops: [__add__, __doc__]
