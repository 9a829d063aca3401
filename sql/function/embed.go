package function

var embedFunctions = []function{}
