package function

var recallFunctions = []function{}
