// The operator starts the poller, and sends a command with any options to any robot.
$acquire_status.doClick()
$Command:input.setText("turn")
ANY { NONE, $FORCED.doClick() }
ANY { NONE, $QUEUED.doClick() }
ANY { NONE, $SINGLE_STEP.doClick() }
ANY { $Robots:list.setSelectedIndex([0-3]) }
$Send.doClick()
