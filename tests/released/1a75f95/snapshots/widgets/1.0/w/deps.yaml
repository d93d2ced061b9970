- name: conv
  depends:
    - name: pad
- name: pad
  depends:
    - name: fill
