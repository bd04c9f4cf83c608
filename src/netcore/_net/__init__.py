"""Net: boards, rules, the generator and the solver."""
