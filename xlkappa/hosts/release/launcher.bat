@echo off
rem Finds Python 3.11 or later, but not the Microsoft Store's, whose files Excel cannot see.
setlocal
chcp 65001 >nul
set status=1
set "script=%~dp0<program>\private_environment.py"
if not exist "%script%" goto zipped

set python=py -3
call :try
if %errorlevel% equ 0 goto found
set python=python
call :try
if %errorlevel% equ 0 goto found
echo <get_python>
goto finish

:try
%python% -I -c "import sys; sys.exit(sys.version_info < (3, 11) or 'windowsapps' in sys.base_prefix.lower())" >nul 2>nul
exit /b %errorlevel%

:zipped
echo <unzip_first>
goto finish

:found
%python% -I -X utf8 "%script%" <action>
set status=%errorlevel%

:finish
pause
exit /b %status%
