max_score: 65
output_validator_args: [case_sensitive]
