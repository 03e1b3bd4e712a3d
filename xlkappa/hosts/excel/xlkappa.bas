Option Explicit
Option Private Module

' Carries each formula to Python. The settings are written in when the add-in is built,
' and nothing is ever read from a workbook but the formula's arguments.

Private Bridge As New XlwingsBridge

' What the cell shows.
Public Function Compute(ByVal formulaName As String, ByVal arguments As Variant) As Variant
    If Not PythonExists() Then
        Compute = NoPythonMessage()
        Exit Function
    End If
    On Error GoTo Failed
    ' The brackets pass copies, so that the arguments do not travel back too.
    Compute = WithRealErrors(Bridge.XLPy.CallUDF(UdfModule(), (formulaName), (arguments)))
    Exit Function
Failed:
    Compute = Failure(Err.Number, Err.Description)
End Function

' The first line of a description is its cause. An array formula shows no more than 255 characters.
Public Function Failure(ByVal number As Long, ByVal description As String) As String
    Dim cause As String
    cause = Replace(description, vbCr, vbLf) & vbLf
    cause = Left(cause, InStr(cause, vbLf) - 1)
    Failure = Left(NoAnswerMessage() & " [" & number & "] " & cause, 255)
End Function

' An argument as Python takes it. A range goes with its address as typed.
Public Function Sent(Optional ByVal argument As Variant) As Variant
    If IsMissing(argument) Then
        Sent = Empty
    ElseIf TypeName(argument) = "Range" Then
        Sent = Array(RangeTag(), argument.Worksheet.Name & "!" & argument.Address, Trimmed(argument).Value2)
    Else
        Sent = argument
    End If
End Function

' Without the unused rows below and columns to the right. The first cell stays, so ranges stay level.
Public Function Trimmed(ByVal typed As Range) As Range
    Dim used As Range, rowCount As Long, columnCount As Long
    rowCount = typed.Rows.Count
    columnCount = typed.Columns.Count
    If rowCount > LongestUntrimmed() Or columnCount > LongestUntrimmed() Then
        Set used = typed.Worksheet.UsedRange
        rowCount = Clamped(used.Row + used.Rows.Count - typed.Row, rowCount)
        columnCount = Clamped(used.Column + used.Columns.Count - typed.Column, columnCount)
    End If
    Set Trimmed = typed.Areas(1).Resize(rowCount, columnCount)
End Function

Private Function Clamped(ByVal amount As Long, ByVal most As Long) As Long
    If amount > most Then amount = most
    If amount < 1 Then amount = 1
    Clamped = amount
End Function

' Python cannot return an error value, so it returns the error's name.
Private Function WithRealErrors(ByVal result As Variant) As Variant
    Dim i As Long, j As Long
    If Not IsArray(result) Then
        result = RealError(result)
    ElseIf HasColumns(result) Then
        For i = LBound(result, 1) To UBound(result, 1)
            For j = LBound(result, 2) To UBound(result, 2)
                result(i, j) = RealError(result(i, j))
            Next j
        Next i
    Else
        For i = LBound(result) To UBound(result)
            result(i) = RealError(result(i))
        Next i
    End If
    WithRealErrors = result
End Function

Private Function RealError(ByVal shown As Variant) As Variant
    RealError = shown
    If VarType(shown) = vbString Then
        If shown = "#VALUE!" Then RealError = CVErr(xlErrValue)
        If shown = "#DIV/0!" Then RealError = CVErr(xlErrDiv0)
    End If
End Function

Private Function HasColumns(ByRef items As Variant) As Boolean
    On Error Resume Next
    HasColumns = UBound(items, 2) >= LBound(items, 2)
End Function

Private Function PythonExists() As Boolean
    On Error Resume Next
    PythonExists = (GetAttr(PythonPath()) And vbDirectory) = 0
End Function
