ops:
- func: add()
  dispatch:
    CPU, CUDA, XPU: add
