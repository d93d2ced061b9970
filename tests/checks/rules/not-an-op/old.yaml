ops: [__add__, division]
