max_score: 35
output_validator_args: [case_sensitive]
