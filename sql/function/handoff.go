package function

var handoffFunctions = []function{}
