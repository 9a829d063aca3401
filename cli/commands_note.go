package cli

var noteCommands = []command{
	rememberCommand, getCommand, reviewCommand, approveCommand, rejectCommand, updateCommand, linkCommand, unlinkCommand,
	retireCommand, judgeCommand, timelineCommand, auditCommand, syncCommand, verifyCommand, exportCommand,
}
