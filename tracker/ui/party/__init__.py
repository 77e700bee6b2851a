"""The party: sheets, holdings, experience and recoveries."""
