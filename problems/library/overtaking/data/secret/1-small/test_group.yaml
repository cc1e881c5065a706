max_score: 25
output_validator_args: [case_sensitive]
