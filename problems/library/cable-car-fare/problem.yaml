problem_format_version: "2025-09"
name: Cable Car Fare
uuid: 1c27780f-542f-4964-819c-49b799ce3d15
license: cc0
rights_owner: Cairn
keywords: [conditions]
limits:
  time_limit: 1
  memory: 256
