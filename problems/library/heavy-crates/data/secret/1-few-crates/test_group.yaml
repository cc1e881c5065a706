max_score: 20
output_validator_args: [case_sensitive]
