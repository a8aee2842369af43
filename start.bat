@echo off
rem Serves Tefuda and opens the host's page. This file is in code page 932, with CRLF line ends.
setlocal
pushd "%~dp0"
if not exist run.py goto unpack
set "CHECK=import sys; sys.exit(min(sys.version_info[:2], (3, 11)) != (3, 11))"

rem Each is run, not looked for: Windows has a python.exe that only points to the Microsoft Store.
set "PYTHON=py -3"
call %PYTHON% -c "%CHECK%" <nul >nul 2>&1
if "%errorlevel%"=="0" goto serve
set "PYTHON=python"
call %PYTHON% -c "%CHECK%" <nul >nul 2>&1
if "%errorlevel%"=="0" goto serve
set "PYTHON=python3"
call %PYTHON% -c "%CHECK%" <nul >nul 2>&1
if "%errorlevel%"=="0" goto serve
goto no_python

:serve
call %PYTHON% run.py serve --open %*
if "%errorlevel%"=="0" exit /b 0
goto wait

:unpack
echo Unpack the whole zip file first, then double-click start.bat in the new folder.
chcp 932 >nul 2>&1
echo 先にzipファイルを「すべて展開」してから、展開先の start.bat をダブルクリックしてください。
goto wait

:no_python
echo Tefuda needs Python 3.11 or newer. Install it from https://www.python.org/downloads/
echo and then double-click start.bat again.
chcp 932 >nul 2>&1
echo.
echo Tefudaを動かすには Python 3.11 以降が必要です。https://www.python.org/downloads/ から
echo インストールして、もう一度 start.bat をダブルクリックしてください。

:wait
pause
exit /b 1
