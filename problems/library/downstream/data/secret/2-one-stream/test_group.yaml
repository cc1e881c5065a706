max_score: 15
output_validator_args: [case_sensitive]
