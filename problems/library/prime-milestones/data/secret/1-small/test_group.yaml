max_score: 30
output_validator_args: [case_sensitive]
