; The installer for Windows. `cargo xtask package --windows` defines VERSION, STAGED and OUTPUT.

; Debian's NSIS can make a 64-bit installer, which Wine runs without its 32-bit half. The one for Windows cannot.
!if /FileExists "${NSISDIR}/Stubs/zlib-amd64-unicode"
  Target amd64-unicode
!else
  Target x86-unicode
!endif
!ifdef UNCOMPRESSED
  SetCompress off
!else
  SetCompressor /SOLID lzma
!endif

!include LogicLib.nsh
!include MUI2.nsh
!include x64.nsh

!define VST3 "$COMMONFILES64\VST3\ZZT Synth.vst3"
!define CLAP "$COMMONFILES64\CLAP\ZZT Synth.clap"
!define SHORTCUT "$SMPROGRAMS\ZZT Synth.lnk"
!define UNINSTALL_KEY "Software\Microsoft\Windows\CurrentVersion\Uninstall\ZZT Synth"

Name "ZZT Synth ${VERSION}"
OutFile "${OUTPUT}"
BrandingText "ZZT Synth"
RequestExecutionLevel admin
ManifestDPIAware true

!define MUI_WELCOMEPAGE_TEXT "This installs the VST3 and CLAP plugins, the standalone app and the command-line tool zztplay, in the place of any earlier version.$\r$\n$\r$\nClose your DAW and the ZZT Synth app first. Your songs and projects are not touched."
!define MUI_FINISHPAGE_TEXT "Rescan plugins in your DAW, and load ZZT Synth on an instrument track.$\r$\n$\r$\nThe standalone app is in the Start menu."
!insertmacro MUI_PAGE_WELCOME
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English

; The folder cannot be chosen, so everything that is removed from it is known to be ours.
!macro Prepare
  SetRegView 64
  StrCpy $INSTDIR "$PROGRAMFILES64\ZZT Synth"
!macroend

; Windows cannot replace a file that is running. Finding that out first means that nothing is left half done.
!macro WaitUntilFree path
  ${DoWhile} ${FileExists} "${path}"
    ClearErrors
    FileOpen $0 "${path}" a
    ${IfNot} ${Errors}
      FileClose $0
      ${Break}
    ${EndIf}
    MessageBox MB_RETRYCANCEL|MB_ICONEXCLAMATION "ZZT Synth is in use. Close your DAW and the ZZT Synth app, and then click Retry.$\n$\n${path}" /SD IDCANCEL IDRETRY +2
    Abort "Nothing was changed, because ZZT Synth is in use."
  ${Loop}
!macroend

!macro RemoveFiles
  !insertmacro WaitUntilFree "${VST3}\Contents\x86_64-win\ZZT Synth.vst3"
  !insertmacro WaitUntilFree "${CLAP}"
  !insertmacro WaitUntilFree "$INSTDIR\zzt-synth.exe"
  !insertmacro WaitUntilFree "$INSTDIR\zztplay.exe"
  RMDir /r "${VST3}"
  Delete "${CLAP}"
  Delete "$INSTDIR\docs\*.md"
  Delete "$INSTDIR\docs\*.png"
  RMDir "$INSTDIR\docs"
  Delete "$INSTDIR\zzt-synth.exe"
  Delete "$INSTDIR\zztplay.exe"
  Delete "$INSTDIR\README.md"
  Delete "$INSTDIR\CHANGELOG.md"
  Delete "$INSTDIR\LICENSE"
  Delete "$INSTDIR\FONT-LICENSE.txt"
  Delete "$INSTDIR\THIRD-PARTY-LICENSES.txt"
!macroend

Function .onInit
  ${IfNot} ${RunningX64}
    MessageBox MB_ICONSTOP "ZZT Synth needs 64-bit Windows." /SD IDOK
    Abort
  ${EndIf}
  !insertmacro Prepare
FunctionEnd

Function un.onInit
  !insertmacro Prepare
FunctionEnd

Section
  !insertmacro RemoveFiles
  ; Where 0.1.0 was installed. Some DAWs would go on loading that.
  RMDir /r "$LOCALAPPDATA\Programs\Common\VST3\ZZT Synth.vst3"
  Delete "$LOCALAPPDATA\Programs\Common\CLAP\ZZT Synth.clap"

  SetOutPath "${VST3}"
  File /r "${STAGED}\ZZT Synth.vst3\*"
  SetOutPath "$COMMONFILES64\CLAP"
  File "${STAGED}\ZZT Synth.clap"
  SetOutPath "$INSTDIR"
  File /r /x "ZZT Synth.vst3" /x "ZZT Synth.clap" "${STAGED}\*"
  WriteUninstaller "$INSTDIR\uninstall.exe"

  SetShellVarContext all
  CreateShortcut /NoWorkingDir "${SHORTCUT}" "$INSTDIR\zzt-synth.exe"
  WriteRegStr HKLM "${UNINSTALL_KEY}" DisplayName "ZZT Synth"
  WriteRegStr HKLM "${UNINSTALL_KEY}" DisplayVersion "${VERSION}"
  WriteRegStr HKLM "${UNINSTALL_KEY}" Publisher "ZZT Synth"
  WriteRegStr HKLM "${UNINSTALL_KEY}" InstallLocation "$INSTDIR"
  WriteRegStr HKLM "${UNINSTALL_KEY}" UninstallString '"$INSTDIR\uninstall.exe"'
  WriteRegStr HKLM "${UNINSTALL_KEY}" QuietUninstallString '"$INSTDIR\uninstall.exe" /S'
  WriteRegDWORD HKLM "${UNINSTALL_KEY}" NoModify 1
  WriteRegDWORD HKLM "${UNINSTALL_KEY}" NoRepair 1
SectionEnd

; The app's work, in each user's application data, stays.
Section Uninstall
  !insertmacro RemoveFiles
  Delete "$INSTDIR\uninstall.exe"
  RMDir "$INSTDIR"
  SetShellVarContext all
  Delete "${SHORTCUT}"
  DeleteRegKey HKLM "${UNINSTALL_KEY}"
SectionEnd
