problem_format_version: "2025-09"
name: Zip Two Trains
uuid: 06b1085a-a946-4f47-9610-3782d318b648
license: cc0
rights_owner: Cairn
keywords: [linked lists, two pointers]
limits:
  time_limit: 1
  memory: 256
