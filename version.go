package ecc

// Version is this release of ecc. The database's format has a number of its own.
const Version = "0.1.0"

// RedactionRules numbers the rules for secrets and ignored files. A database that was written
// under a lower number is due for ecc_redact. A test fails when the rules change without it.
const RedactionRules = 2
