package cli

var importCommands = []command{importCommand}
