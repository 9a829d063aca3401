package ecc

// Version is this release of ecc. The database's format has a number of its own.
const Version = "0.1.0"
