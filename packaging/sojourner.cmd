@echo off
rem Runs the Linux binary beside this file in WSL, which needs a JDK of its own.
setlocal
set "SOJOURNER_BINARY=%~dp0sojourner"
set "WSLENV=%WSLENV%:SOJOURNER_BINARY/p"
wsl.exe --exec sh -lc "exec \"$SOJOURNER_BINARY\" \"$@\"" sojourner %*
