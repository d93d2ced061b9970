ops: [lstm_cell, gru_cell]
