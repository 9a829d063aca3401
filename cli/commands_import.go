package cli

var importCommands = []command{}
