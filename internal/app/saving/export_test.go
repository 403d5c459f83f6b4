package saving

var Outlives = outlives
