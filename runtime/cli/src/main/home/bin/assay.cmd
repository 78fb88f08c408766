@echo off
rem Starts Assay from the folder above this one.
setlocal
rem Java inherits these variables, and Windows ignores their case. One called "home" would replace the user's HOME.
for %%F in ("%~dp0..") do set "assay_dir=%%~fF"
set "java=java"
if defined JAVA_HOME set "java=%JAVA_HOME%\bin\java"
"%java%" -version >nul 2>&1 || (
  echo error: no Java was found. Install Java 17 or later, or set JAVA_HOME. 1>&2
  exit /b 3
)

set options="@%assay_dir%\lib\java.options"
if defined ASSAY_TRUST_STORE set options=%options% "-Djavax.net.ssl.trustStore=%ASSAY_TRUST_STORE%"
rem The download holds the two large model libraries only once, among the server's.
set "jars=%assay_dir%\assay.jar"
for %%J in ("%assay_dir%\server\lib\main\*.onnxruntime-*.jar") do set "jars=%jars%;%%~J"
for %%J in ("%assay_dir%\server\lib\main\*.tokenizers-*.jar") do set "jars=%jars%;%%~J"

if "%~1"=="serve" goto serve
"%java%" %options% %ASSAY_JAVA_OPTS% -cp "%jars%" dev.assay.cli.Main %*
exit /b %errorlevel%

rem The command line checks the flags and writes Java options, one to a line; for --help it writes none.
:serve
set "file=%TEMP%\assay-%RANDOM%%RANDOM%.options"
"%java%" %options% "-Dassay.server-options=%file%" -cp "%jars%" dev.assay.cli.Main %*
if not exist "%file%" exit /b %errorlevel%
for /f "usebackq delims=" %%L in ("%file%") do call set options=%%options%% "%%L"
del "%file%"
if not exist "%assay_dir%\server" (
  echo error: this copy of Assay has no server. Run it from the archive or from a checkout. 1>&2
  exit /b 3
)
"%java%" %options% %ASSAY_JAVA_OPTS% -jar "%assay_dir%\server\quarkus-run.jar"
exit /b %errorlevel%
