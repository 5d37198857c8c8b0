"""Whether the hotspot can come up, and a phone can change the Wi-Fi. Only looks."""

from companion.appliance.wifi import network_manager, switching
from companion.appliance.wifi.network_manager import NetworkError
from companion.doctor.checkup import Finding

_INSTALL = "dixit-companion service install --hotspot"


def radio_is_off() -> bool:
    """Raspberry Pi OS keeps it off until it knows the country. `False` if nothing can be found out."""
    try:
        with network_manager.radio() as radio:
            return not radio.is_on()
    except NetworkError:
        return False


def why_no_hotspot() -> str | None:
    try:
        with network_manager.radio() as radio:
            if not radio.is_on():
                return "the Wi-Fi radio is switched off"
    except NetworkError as error:
        return str(error)
    return None


def finding() -> Finding:
    """Names no network, since it goes into the report."""
    try:
        with network_manager.radio() as radio:
            if not any(profile.hotspot for profile in radio.profiles()):
                return Finding("wifi", "skipped", f"No hotspot is set up. On a Pi, run `{_INSTALL}`.")
            if not radio.is_on():
                fix = f"Run `{_INSTALL} --country CODE`, with your country's two letters."
                return Finding("wifi", "failed", f"The radio is off, so no hotspot can appear. {fix}")
            if radio.lacking_permissions():
                return Finding("wifi", "warning", f"A phone cannot change the Wi-Fi yet. Run `{_INSTALL}`.")
            current = switching.current(radio)
    except NetworkError as error:
        return Finding("wifi", "skipped", f"There can be no hotspot: {error}.")
    now = "The hotspot is up" if current and current.hotspot else "The hotspot stands by"
    return Finding("wifi", "ok", f"{now}, and a phone can change the Wi-Fi.")
