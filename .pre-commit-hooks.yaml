- id: opdiff-lint
  name: opdiff lint
  description: Find malformed names, duplicates and other slips in operator lists.
  entry: opdiff lint
  language: python
  files: '(^|[/_.-])(ops?|operators|functions)([_.-][^/]*)?\.ya?ml$'
  require_serial: true
