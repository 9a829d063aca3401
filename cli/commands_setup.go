package cli

var setupCommands = []command{setupCommand, doctorCommand, uninstallCommand}
