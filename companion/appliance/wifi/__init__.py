"""The appliance's Wi-Fi: the house's network, or its own hotspot."""
