"""LTI 1.3, by which a learning management system (LMS) opens Cairn and is sent marks."""
