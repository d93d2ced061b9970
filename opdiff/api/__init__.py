"""The functions that `opdiff` exports. Import them from there: these modules are private."""
