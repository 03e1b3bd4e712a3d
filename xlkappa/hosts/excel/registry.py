"""What the Windows registry says about Excel."""

import sys

_BLOCK_CHILD_PROCESSES = "d4f940ab-401b-4efc-aadc-ad5f3c50688a"
_DEFENDER_RULES = r"Microsoft\Windows Defender\Windows Defender Exploit Guard\ASR\Rules"
_EXCEL_SECURITY = r"Microsoft\Office\16.0\Excel\Security"  # 16.0 since Excel 2016


def has_excel() -> bool:
    return _value("HKEY_CLASSES_ROOT", r"Excel.Application\CLSID", "") is not None


def defender_blocks_python() -> bool:
    return _is_on("HKEY_LOCAL_MACHINE", _DEFENDER_RULES, _BLOCK_CHILD_PROCESSES)


def excel_refuses_add_ins() -> bool:
    return any(
        _is_on("HKEY_CURRENT_USER", _EXCEL_SECURITY, name) for name in ("DisableAllAddins", "RequireAddinSig")
    )


def _is_on(root: str, key: str, name: str) -> bool:
    """An organisation's policy overrides the setting."""
    policy = _value(root, rf"Software\Policies\{key}", name)
    return (policy or _value(root, rf"Software\{key}", name)) == "1"


def _value(root: str, key: str, name: str) -> str | None:
    if sys.platform == "win32":
        import winreg

        try:
            with winreg.OpenKey(getattr(winreg, root), key) as opened:
                return str(winreg.QueryValueEx(opened, name)[0])
        except OSError:
            pass
    return None
