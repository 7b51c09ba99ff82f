"""Games that a class server has its visitors' browsers run, each in a frame that reaches nothing."""
