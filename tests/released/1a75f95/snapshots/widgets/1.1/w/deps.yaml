- name: conv
  depends:
    - name: pad
    - name: mm
- name: pad
  depends:
    - name: empty
