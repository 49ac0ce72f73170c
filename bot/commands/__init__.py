"""What each command and button does, on any platform. Adapters speak to `dispatcher.Dispatcher`."""
