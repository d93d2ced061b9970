ops:
- func: add()
  dispatch:
    CPU: add
