package function

var noteFunctions = []function{}
