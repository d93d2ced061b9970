ops:
  - qadd
  - qmul
