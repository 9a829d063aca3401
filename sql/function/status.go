package function

import "ecc"

func version(*call) (any, error) { return ecc.Version, nil }
